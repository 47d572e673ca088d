export function requireLogin(request, response, next) {
  if (!request.member) return response.sendStatus(401);
  next();
}
