// The time from a key to the verdicts on the ant's 15 cases, beside the time to the next frame.

import { test } from "@playwright/test";
import { editor, openAnt } from "./support.ts";

const KEYS = 60;

function median(times: number[]): string {
  return (times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN).toFixed(1);
}

test("from a key to the verdicts", async ({ page }) => {
  await openAnt(page);
  await editor(page, "Program").fill("ant ");
  const times: [number, number][] = [];
  for (let key = 0; key < KEYS; key++) {
    const timer = await page.evaluateHandle(() => ({
      done: new Promise<[number, number]>((resolve) => {
        addEventListener(
          "keydown",
          ({ timeStamp }) => {
            const since = (): number => performance.now() - timeStamp;
            const frame = new Promise<number>((drawn) =>
              requestAnimationFrame(() => drawn(since())),
            );
            const observer = new MutationObserver(() => {
              const verdicts = since();
              observer.disconnect();
              void frame.then((frame) => resolve([verdicts, frame]));
            });
            observer.observe(document.getElementById("tally") as Node, { childList: true });
          },
          { once: true, capture: true },
        );
      }),
    }));
    // Each key makes all of the cases fail, or pass again.
    await page.keyboard.press(key % 2 ? "Backspace" : "1");
    times.push(await timer.evaluate(({ done }) => done));
  }
  const [verdicts, frames] = [times.map((it) => it[0]), times.map((it) => it[1])];
  console.log(
    `Verdicts: median ${median(verdicts)} ms, worst ${Math.max(...verdicts).toFixed(1)} ms. Next frame: median ${median(frames)} ms.`,
  );
});
