import { isDefault, isSettings } from "../../../../../../lib/text/name_meaning.ts";

/** A value and what is known about it. */
export interface Subject {
  /** Its whole name. */
  name: string;
  /** The last part of that. */
  key: string;
  /** Whether its name, or how it is declared, says that it is a constant or a setting. */
  deliberate: boolean;
  path: string;
  line?: number;
  /** How many tables lie around it. */
  depth?: number;
}

/** Whether some part of the whole name speaks of a setting or a default. */
export function isAmongSettings({ name }: Subject): boolean {
  return name.split(".").some((part) => isSettings(part) || isDefault(part));
}
