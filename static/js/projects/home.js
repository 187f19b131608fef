// The home page's entry point.

import { offerDraft } from "../editor/draft.js";

offerDraft();
