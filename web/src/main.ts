import { messageOf, quickEngine } from "./core/engine.ts";
import { startAnalysis } from "./editor/analysis.ts";
import { startProgram } from "./editor/program.ts";
import { startSpelling } from "./editor/spelling.ts";
import { startTable } from "./editor/table.ts";
import { startCases } from "./panels/cases.ts";
import { startCommands } from "./panels/commands.ts";
import { pathInInputs, startCube } from "./panels/cube.ts";
import { showPlace, startDraftMenu } from "./panels/draft-menu.ts";
import { startGolf } from "./panels/golf.ts";
import { startOptions } from "./panels/options.ts";
import { startOutput } from "./panels/output.ts";
import { startRunButtons } from "./panels/live-run.ts";
import { startShare } from "./panels/share.ts";
import { startSteps } from "./panels/steps.ts";
import { startUndo } from "./panels/undo.ts";
import { startNavigation } from "./session/navigation.ts";
import { edit, watch } from "./session/store.ts";
import { byId } from "./view/dom.ts";
import { notify } from "./view/notice.ts";
import { startTabs, suggestTab } from "./view/tabs.ts";
import { startTheme } from "./view/theme.ts";

/** The editors start before the engine has loaded, so that the user can type at once. */
async function start(): Promise<void> {
  const typedEarly = byId("inputs", HTMLTextAreaElement).value;
  // A notice no longer applies once the work changes.
  watch("all", () => notify(""));
  startTheme();
  startTabs();
  startRunButtons();
  startUndo();
  startProgram();
  startAnalysis();
  startSpelling();
  startTable();
  startCases();
  startOutput();
  startSteps();
  startCommands();
  startGolf();
  startCube();
  startShare();
  startDraftMenu();
  // Work whose inputs are an ant's path opens on the Cube tab.
  watch([], () => suggestTab(pathInInputs().then((path) => (path ? "cube" : "steps"))));
  void startNavigation(showPlace);
  if (typedEarly) edit({ inputs: typedEarly });
  const about = await quickEngine.ask("about", {});
  byId("version").textContent = `v${about.version}`;
  startOptions(about);
}

start().catch((error) => notify(messageOf(error)));
