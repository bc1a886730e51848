// MOVED
export { repeatable } from "./root.js";
