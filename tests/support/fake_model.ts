/** An OpenAI-compatible chat endpoint on loopback. */

import { FakeServer, json, type Recorded } from "./fake_server.ts";

export class FakeModel extends FakeServer {
  readonly token = "model-test-token";

  /** Whether `content` is a list of thinking and text, as from some reasoning models. */
  answersInParts = false;
  /** A longer question leaves no room for the answer. */
  contextLength = Infinity;

  /** `answer` gets the user's message, and gives the reply's text or a value to send as JSON. */
  constructor(readonly answer: (message: string, index: number) => unknown) {
    super();
  }

  get env() {
    return { OPENAI_BASE_URL: `${this.origin}/v1`, OPENAI_API_KEY: this.token };
  }

  protected override handle({ method, path, headers, body, index }: Recorded) {
    if (method !== "POST" || path !== "/v1/chat/completions") return failure("Unknown path", 404);
    const given = headers.get("authorization");
    if (given !== `Bearer ${this.token}`) return failure(`Incorrect API key: ${given}`, 401);
    const { model, messages } = JSON.parse(body);
    const answer = this.answer(messages.at(-1).content, index);
    const text = typeof answer === "string" ? answer : JSON.stringify(answer);
    const thinking = { type: "thinking", thinking: [{ type: "text", text: '{"items": []}' }] };
    const finish_reason = messages.at(-1).content.length > this.contextLength ? "length" : "stop";
    const content = finish_reason === "length"
      ? text.slice(0, 9)
      : this.answersInParts
      ? [thinking, { type: "text", text }]
      : text;
    return json({
      model,
      choices: [{ index: 0, finish_reason, message: { role: "assistant", content } }],
    });
  }
}

function failure(message: string, status: number) {
  return json({ error: { message } }, status);
}
