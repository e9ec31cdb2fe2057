import { desk, messageOf } from "./core/engine.ts";
import { startProgram } from "./editor/program.ts";
import { startCases } from "./panels/cases.ts";
import { startCommands } from "./panels/commands.ts";
import { pathInInputs, startCube } from "./panels/cube.ts";
import { startGolf } from "./panels/golf.ts";
import { startOptions } from "./panels/options.ts";
import { startOutput } from "./panels/output.ts";
import { startRuns } from "./panels/runs.ts";
import { startShare } from "./panels/share.ts";
import { startSteps } from "./panels/steps.ts";
import { startNavigation } from "./session/navigation.ts";
import { watch } from "./session/store.ts";
import { byId } from "./view/dom.ts";
import { notify } from "./view/notice.ts";
import { showTab, startTabs } from "./view/tabs.ts";
import { startTheme } from "./view/theme.ts";

async function start(): Promise<void> {
  startTheme();
  const about = await desk.ask("about", {});
  byId("version").textContent = `v${about.version}`;
  startTabs();
  startRuns();
  startProgram();
  startCases();
  startOptions(about);
  startOutput();
  startSteps();
  startCommands();
  startGolf();
  startCube();
  startShare();
  // Work about the ant opens on its walk.
  watch([], () => void pathInInputs().then((path) => showTab(path ? "cube" : "steps")));
  await startNavigation();
}

start().catch((error) => notify(messageOf(error)));
