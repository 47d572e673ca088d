/** How to run each host with no account, and the tool calls by which it reads and writes. */

import type { ToolCall } from "./scripted_model.ts";

export interface Driver {
  /** The maker's package, and the program in it, below `node_modules`. */
  package: string;
  program: string;
  /** `url` is the model's, and `root` the project. Files are relative to the empty home. */
  start(place: { url: string; root: string; prompt: string }): {
    args: string[];
    env: Record<string, string>;
    files?: Record<string, string>;
  };
  /** For a host that does not offer a server's tools until they are searched for. */
  findTools?: ToolCall;
  read(path: string): ToolCall;
  edit(path: string, from: string, to: string): ToolCall;
  create(path: string, content: string): ToolCall;
  /** Whether a hook can send the agent on when it stops. */
  goesOn: boolean;
}

const PLATFORM = `linux-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;

const patch = (...lines: string[]) => ({
  name: "apply_patch",
  input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n"),
});

export const DRIVERS: Record<string, Driver> = {
  claude: {
    package: "@anthropic-ai/claude-code@2.1.358",
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
    start: ({ url, prompt }) => ({
      args: ["-p", prompt, "--allowedTools", "Read,Edit,Write,Bash,mcp__lorekit"],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "made-up",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_TELEMETRY: "1",
      },
    }),
    read: (file_path) => ({ name: "Read", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "Edit",
      input: { file_path, old_string, new_string },
    }),
    create: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
    goesOn: true,
  },
  codex: {
    package: "@openai/codex@0.177.3",
    program: ".bin/codex",
    start: ({ url, root, prompt }) => ({
      // The flag stands for the person's approval of each hook, which has no other scripted form.
      args: ["exec", "--dangerously-bypass-hook-trust", "-s", "workspace-write", prompt],
      env: { MOCK_KEY: "made-up" },
      files: {
        ".codex/config.toml": `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
projects.${JSON.stringify(root)}.trust_level = "trusted"

[features]
plugins = false
remote_plugin = false
apps = false
daemon_auto_start = false
daemon_updates = false
api_key_model_discovery = false
unbounded_connection_retries = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
`,
      },
    }),
    findTools: { name: "tool_search", input: { query: "knowl query" } },
    read: (path) => ({ name: "exec_command", input: { cmd: `cat ${path}` } }),
    edit: (path, from, to) => patch(`*** Update File: ${path}`, "@@", `-${from}`, `+${to}`),
    create: (path, content) => patch(`*** Add File: ${path}`, `+${content}`),
    goesOn: true,
  },
  copilot: {
    package: "@github/copilot@1.0.102",
    program: `@github/copilot-${PLATFORM}/copilot`,
    start: ({ url, prompt }) => ({
      args: ["-p", prompt],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_AUTO_UPDATE: "false",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: "made-up",
        COPILOT_MODEL: "mock",
        COPILOT_ALLOW_ALL: "true",
      },
    }),
    read: (path) => ({ name: "view", input: { path } }),
    edit: (path, old_str, new_str) => ({ name: "edit", input: { path, old_str, new_str } }),
    create: (path, file_text) => ({ name: "create", input: { path, file_text } }),
    goesOn: true,
  },
  gemini: {
    package: "@google/gemini-cli@0.72.0",
    program: ".bin/gemini",
    start: ({ url, prompt }) => ({
      args: ["-m", "gemini-2.5-flash", "--approval-mode", "yolo", "-p", prompt],
      env: {
        GEMINI_API_KEY: "made-up",
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
      },
      files: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          privacy: { usageStatisticsEnabled: false },
          telemetry: { enabled: false },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        }),
      },
    }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: "replace",
      input: { file_path, old_string, new_string, instruction: "Replace it." },
    }),
    create: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
    goesOn: true,
  },
  opencode: {
    package: `opencode-${PLATFORM}@1.19.5`,
    program: `opencode-${PLATFORM}/bin/opencode`,
    start: ({ url, prompt }) => ({
      args: ["run", prompt],
      env: {
        ...Object.fromEntries(
          ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"]
            .map((name) => [`OPENCODE_DISABLE_${name}`, "1"]),
        ),
        npm_config_offline: "true",
      },
      files: {
        ".config/opencode/opencode.json": JSON.stringify({
          model: "mock/m",
          enabled_providers: ["mock"],
          provider: {
            mock: {
              npm: "@ai-sdk/openai-compatible",
              options: { baseURL: `${url}/v1`, apiKey: "made-up" },
              models: { m: {} },
            },
          },
        }),
      },
    }),
    read: (filePath) => ({ name: "read", input: { filePath } }),
    edit: (filePath, oldString, newString) => ({
      name: "edit",
      input: { filePath, oldString, newString },
    }),
    create: (filePath, content) => ({ name: "write", input: { filePath, content } }),
    goesOn: false,
  },
};
