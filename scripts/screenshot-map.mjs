import sharp from "sharp";

const side = 60;
const floors = [
  [2, 2, 7, 6],
  [9, 4, 4, 2],
  [13, 1, 9, 8],
  [4, 8, 2, 2],
  [2, 10, 10, 4],
  [16, 9, 2, 4],
  [12, 11, 4, 2],
];
const pillars = [15, 17.5, 20].flatMap((x) => [3, 7].map((y) => [x, y]));

/** A crypt of 24 x 15 squares with its grid drawn in, and a margin that does not fit the grid. */
export function cryptImage() {
  const rectangles = floors
    .map(([x, y, width, height]) => `<rect x="${x}" y="${y}" width="${width}" height="${height}"/>`)
    .join("");
  const grain = (id, frequency, strength) =>
    `<filter id="${id}"><feTurbulence type="fractalNoise" baseFrequency="${frequency}" numOctaves="4"/><feColorMatrix values="0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  ${strength} 0 0 0 -0.2"/></filter>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${24 * side}" height="${15 * side}">
    ${grain("grain", 0.03, 0.6)}
    <pattern id="tiles" width="1" height="1" patternUnits="userSpaceOnUse"><path d="M0 0H1V1H0z" fill="none" stroke="#000" stroke-opacity=".4" stroke-width=".04"/></pattern>
    <rect width="100%" height="100%" fill="#37412f"/>
    <g transform="translate(-22 -14) scale(${side})">
      <g stroke="#1c1a17" stroke-width=".5" stroke-linejoin="round">${rectangles}</g>
      <g fill="#b5a384">${rectangles}</g>
      <rect x="16" y="4" width="3" height="2" rx=".5" fill="#4f8a94" stroke="#5f5545" stroke-width=".15"/>
      ${pillars.map(([x, y]) => `<circle cx="${x}" cy="${y}" r=".35" fill="#6f6553" stroke="#1c1a17" stroke-width=".08"/>`).join("")}
      <rect width="26" height="16" fill="url(#tiles)"/>
    </g>
    <rect width="100%" height="100%" filter="url(#grain)"/>
  </svg>`;
  return sharp(Buffer.from(svg)).jpeg({ quality: 85 }).toBuffer();
}
