const holdDownloads = () => alsoWaitFor("edits", () => window.dtvizOutbox?.requests.length);
