// Gives the plain scripts that are joined after this one what a module would import.

const { alsoWaitFor, caughtUp, followedLink, isIdle, loadPlotly, recall, recallToken, remember, rememberToken, route, saveFile, spareStorage } = await import(new URL("dtviz/modules/ui/host/web/bridge.js", location.href));
