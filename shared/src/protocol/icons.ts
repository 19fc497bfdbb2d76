/** A combatant's `picture` is an uploaded image's id, or an icon's name after this. */
const prefix = "icon-";

/** The name of the icon that a picture is, if it is one. */
export function iconIn(picture: string | undefined): string | undefined {
  return picture !== undefined && /^icon-[a-z\d-]{1,60}$/.test(picture) ? picture.slice(prefix.length) : undefined;
}

export function pictureOfIcon(name: string): string {
  return prefix + name;
}

/** Where every server lists the icons' names. */
export const iconsPath = "/icons";

export function pathOfIcon(name: string): string {
  return `${iconsPath}/${name}.svg`;
}
