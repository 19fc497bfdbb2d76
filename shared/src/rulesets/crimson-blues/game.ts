import type { Profile } from "./profile.ts";
import type { Settings } from "./settings.ts";
import type { Sheet, Weapon } from "./sheet.ts";

export interface CrimsonBlues {
  sheet: Sheet;
  weapon: Weapon;
  settings: Settings;
  profile: Profile;
}
