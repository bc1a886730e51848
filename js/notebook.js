// MOVED
export { keepPicture, shareKeyboard } from "./hosts.js";
