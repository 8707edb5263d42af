// Sets up use offline, and tells of a new release.

import { notify } from "../ui/notices";
import { t } from "../words";

export async function workOffline(): Promise<void> {
  if (IS_ONE_FILE) return;
  // Without HTTPS there are no service workers, and the site works only online.
  try {
    const workers = navigator.serviceWorker;
    let hasRelease = workers.controller !== null;
    const announce = (): void => {
      if (hasRelease) {
        notify(t("A new version of Miyama is ready.", "Miyama の新しいバージョンがあります。"), {
          topic: "release",
          action: [t("Reload", "読みこみ直す"), () => location.reload()],
        });
      }
      hasRelease = true;
    };
    workers.addEventListener("controllerchange", announce);
    const registration = await workers.register("service-worker.js", { updateViaCache: "none" });
    // A tablet's tab may stay open for a whole term.
    const update = (): unknown => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", update);
    update();
  } catch (error) {
    console.info("Miyama will not be available offline:", error);
  }
}
