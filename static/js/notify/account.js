import { showChoice } from "./choice.js";

showChoice();
