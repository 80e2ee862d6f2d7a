// Makes node's test runner print as the Tcl suite does: the failures, and then the counts.
export default async function* report(events) {
  let passed = 0;
  let failed = 0;
  for await (const { type, data } of events) {
    if (type === "test:pass") passed++;
    if (type === "test:stderr") yield data.message;
    if (type === "test:fail") {
      failed++;
      yield `FAIL ${data.name}\n${(data.details.error.cause ?? data.details.error).stack}\n`;
    }
  }
  yield `${passed} passed, ${failed} failed\n`;
}
