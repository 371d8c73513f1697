/** The build puts the package's version here. */
declare const PACKAGE_VERSION: string;

/** The version of the library. */
export const VERSION: string = PACKAGE_VERSION;
