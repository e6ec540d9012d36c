// Loaded into each worker of the chaos run. Half of the time it keeps the event loop busy, as a host's own work would, so that the
// scheduler hands leases to the other workers. It sleeps and does not spin, which leaves the cores free.
const cell = new Int32Array(new SharedArrayBuffer(4));

setInterval(() => {
  if (Date.now() % 10_000 < 5000) Atomics.wait(cell, 0, 0, 10);
}, 1).unref();
