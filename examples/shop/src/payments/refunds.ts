export const REFUND_WINDOW_DAYS = 30;

export function isRefundable(daysSinceDelivery: number): boolean {
  return daysSinceDelivery <= REFUND_WINDOW_DAYS;
}
