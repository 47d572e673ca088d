/** The parts of the Chrome DevTools Protocol that are used. Lines and columns count from 0. */

export interface CallFrame {
  url?: string;
  lineNumber?: number;
  columnNumber?: number;
}

export interface StackTrace {
  callFrames: CallFrame[];
}

export interface RemoteObject {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

export interface AccessibleNode {
  ignored: boolean;
  role?: { value?: string };
  name?: { value?: string };
  properties?: { name: string; value: { value?: unknown } }[];
}

/** By name, what each event carries. */
export interface Events {
  "Runtime.consoleAPICalled": { type: string; args: RemoteObject[]; stackTrace?: StackTrace };
  "Runtime.exceptionThrown": {
    exceptionDetails: CallFrame & {
      text: string;
      exception?: RemoteObject;
      stackTrace?: StackTrace;
    };
  };
  "Log.entryAdded": {
    entry: CallFrame & { source: string; level: string; text: string; stackTrace?: StackTrace };
  };
  "Network.requestWillBeSent": {
    requestId: string;
    type?: string;
    request: { url: string; method: string };
    initiator: CallFrame & { stack?: StackTrace };
  };
  "Network.responseReceived": { requestId: string; response: { status: number } };
  "Network.loadingFinished": { requestId: string };
  "Network.loadingFailed": {
    requestId: string;
    errorText: string;
    canceled?: boolean;
    blockedReason?: string;
    corsErrorStatus?: { corsError: string };
  };
  "Debugger.scriptParsed": { scriptId: string; url: string; sourceMapURL?: string };
  "Debugger.paused": { callFrames: { location: CallFrame & { scriptId: string } }[] };
  "Page.loadEventFired": unknown;
  "Page.javascriptDialogOpening": { type: string; message: string };
}

/** By name, what each command answers, where the answer is read. */
export interface Answers {
  "Browser.getVersion": { product: string };
  "Target.createBrowserContext": { browserContextId: string };
  "Target.createTarget": { targetId: string };
  "Target.attachToTarget": { sessionId: string };
  "Page.navigate": { frameId: string; errorText?: string };
  "Page.captureScreenshot": { data: string };
  "Runtime.evaluate": { result: RemoteObject };
  "Accessibility.getFullAXTree": { nodes: AccessibleNode[] };
  "Network.loadNetworkResource": { resource: { stream?: string } };
  "IO.read": { data: string; eof: boolean; base64Encoded?: boolean };
}
