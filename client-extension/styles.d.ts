/** A style sheet is imported for its effect: the build gathers them into the one that the manifest names. */
declare module '*.css';
