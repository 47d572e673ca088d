export const LOAN_PERIOD_DAYS = 21;

export function dueDate(start: Date): Date {
  const due = new Date(start);
  due.setDate(due.getDate() + LOAN_PERIOD_DAYS);
  return due;
}

export function assertMayBorrow(member): void {
  if (member.unpaidFines > 10) throw new Error("Pay your fines first");
}
