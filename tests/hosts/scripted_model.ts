/** A model on loopback that makes given tool calls in turn, in each vendor's streaming format. */

export interface ToolCall {
  name: string;
  /** Text is the input of a tool that takes no JSON. */
  input: object | string;
}

type Stream = (call: ToolCall | undefined, id: string) => object[];

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

const messages: Stream = (call, id) => [
  {
    type: "message_start",
    message: { id, type: "message", role: "assistant", model: "m", content: [], usage },
  },
  {
    type: "content_block_start",
    index: 0,
    content_block: call
      ? { type: "tool_use", id, name: call.name, input: {} }
      : { type: "text", text: "" },
  },
  {
    type: "content_block_delta",
    index: 0,
    delta: call
      ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
      : { type: "text_delta", text: "Done." },
  },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
  { type: "message_stop" },
];

const responses: Stream = (call, id) => {
  const item = !call
    ? { type: "message", id, role: "assistant", content: [{ type: "output_text", text: "Done." }] }
    : typeof call.input === "string"
    ? { type: "custom_tool_call", id, call_id: id, ...call }
    : {
      type: "function_call",
      id,
      call_id: id,
      name: call.name,
      arguments: JSON.stringify(call.input),
    };
  // The host runs a search for tools itself.
  const search = { type: "tool_search_call", call_id: id, execution: "client" };
  const output = call?.name === "tool_search" ? { ...search, arguments: call.input } : item;
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.added", output_index: 0, item: output },
    { type: "response.output_item.done", output_index: 0, item: output },
    { type: "response.completed", response: { id, output: [output], usage } },
  ];
};

const completions: Stream = (call, id) => {
  const chunk = (delta: object, finish_reason: string | null) => ({
    id,
    object: "chat.completion.chunk",
    model: "m",
    choices: [{ index: 0, delta, finish_reason }],
  });
  const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
  const tool_calls = [{ index: 0, id, type: "function", function: called }];
  return [
    chunk({ role: "assistant", ...call ? { tool_calls } : { content: "Done." } }, null),
    chunk({}, call ? "tool_calls" : "stop"),
  ];
};

const generatedContent: Stream = (call) => {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: "Done." };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
};

const STREAMS: Record<string, Stream> = {
  "/v1/messages": messages,
  "/v1/responses": responses,
  "/v1/chat/completions": completions,
  ":streamGenerateContent": generatedContent,
};

/** `next` is given each request that offers tools. When it has no call left, the model is done. */
export function serveModel(next: (request: string) => ToolCall | undefined) {
  let count = 0;
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    const stream = Object.entries(STREAMS).find(([end]) => pathname.endsWith(end))?.[1];
    if (!stream) return Response.json({}, { status: 404 });
    const body = await request.text();
    const call = JSON.parse(body).tools?.length ? next(body) : undefined;
    const events = stream(call, `call_${++count}`).map((event) =>
      `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
    );
    if (stream === completions) events.push("data: [DONE]\n\n");
    return new Response(events.join(""), { headers: { "content-type": "text/event-stream" } });
  });
}
