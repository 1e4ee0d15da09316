/** What `publish` writes above `sw.js`: the version's name, its app folder and all its files. */
declare const VERSION: { name: string; app: string; files: string[] };
