// Gives the plain scripts that are joined after this one what a module would import.

const { alsoWaitFor, caughtUp, isIdle, loadPlotly, remember, route, saveFile, spareStorage } = await import(new URL("dtviz/modules/ui/host/web/bridge.js", location.href));
