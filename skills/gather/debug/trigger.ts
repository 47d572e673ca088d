/** Whether a query is about something that goes wrong in a browser. */

/** Words of the browser itself. They suffice, even where the page is only a URL in the query. */
const BROWSER_WORDS =
  /\b(console|devtools|cdp|dom|browsers?|chrom(e|ium)|viewports?|mobile|responsive|hydrat\w+|screenshots?|uncaught|cors|(type|reference|syntax|range)error|debug\w*|reproduc\w+|(blank|white) (page|screen))\b|控制台|浏览器|瀏覽器|コンソール|ブラウザ|콘솔|브라우저/i;

const SYMPTOM =
  /\b(errors?|exceptions?|fail\w*|br(oke|eak)\w*|bugs?|crash\w*|throw\w*|regress\w*|wrong|missing|blank|empty|stuck|hang\w*|freez\w*|frozen|overflow\w*|overlap\w*|cut off|slow|undefined|null|nothing|never|not|cannot|issues?|problems?|warnings?|[45]\d\d)\b|n['’]t\b|错|錯|失败|失敗|异常|白屏|エラー|不具合|오류|에러/i;

const INTERFACE =
  /\b(pages?|screens?|click\w*|buttons?|focus\w*|navigat\w+|modals?|dialogs?|scroll\w*|render\w*|layout|forms?|menus?|images?|css|js|javascript|scripts?|network|requests?|load\w*|ui)\b|页面|頁面|按钮|ページ|画面|ボタン|페이지|화면|버튼/i;

/** A URL in a query may be a mere mention, so it takes more to open that than a `--page`. */
export function isBrowserQuery(
  query: string,
  { hasNamedPage }: { hasNamedPage: boolean },
): boolean {
  const words = query.replace(/\bhttps?:\/\/\S*/gi, " ");
  if (BROWSER_WORDS.test(words)) return true;
  const signs = [SYMPTOM, INTERFACE].filter((pattern) => pattern.test(words));
  return signs.length >= (hasNamedPage ? 1 : 2);
}
