/** The computer edition's entry script. */

import { startPage } from "./main.js";
import { server } from "./platform/server.js";

startPage(server);
