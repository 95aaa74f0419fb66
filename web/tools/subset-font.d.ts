// The package has no types of its own.
declare module "subset-font" {
  export default function subsetFont(
    font: Buffer,
    text: string | undefined,
    options: { targetFormat: string; noHinting: boolean; keepAllGlyphs: boolean },
  ): Promise<Buffer>;
}
