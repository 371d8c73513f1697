// All tests of the web example, in one process, so that they share one build and one browser.

import "./controls.js";
import "./games.js";
import "./phones.js";
import "./records.js";
import "./slips.js";
import "./storage.js";
