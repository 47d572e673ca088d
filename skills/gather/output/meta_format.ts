/** What the meta files of URLs and of local reports share. One reader takes both. */

export const META_SUFFIX = ".meta.yaml";
export const META_VERSION = 1;
