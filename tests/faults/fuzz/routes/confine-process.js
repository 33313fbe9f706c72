// Loaded into the server under test, so that no input can make it reach anything but the run's own stand-ins.
import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";

const LOOPBACK = "127.0.0.1";
const ports = new Set(process.env.FUZZ_PORTS.split(",").map(Number));

function refusal(target) {
  console.log(`confined: ${target}`);
  return Object.assign(new Error(`${target} is not a stand-in`), { code: "ECONNREFUSED" });
}

const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (...args) {
  this.once("listening", () => ports.add(this.address()?.port));
  return listen.apply(this, args);
};

const onlyLoopback = (lookup) => (host, options, done) =>
  lookup(host, options, (error, found, family) => {
    const others = [found ?? []].flat().filter((each) => (each.address ?? each) !== LOOPBACK);
    done(others.length > 0 ? refusal(host) : error, found, family);
  });

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...args) {
  const [options] = Array.isArray(args[0]) ? args[0] : net._normalizeArgs(args);
  // Unix sockets are PostgreSQL's and the launcher's, and no field names one.
  if (options.path) return connect.apply(this, args);
  // The network door dials a made-up name, with a look-up of its own that gives the address it has checked.
  const isLookedUp = options.lookup && !net.isIP(options.host);
  if (isLookedUp) options.lookup = onlyLoopback(options.lookup);
  if ((isLookedUp || options.host === LOOPBACK) && ports.has(Number(options.port)))
    return connect.apply(this, args);
  this.connecting = true;
  process.nextTick(() => this.destroy(refusal(`${options.host}:${options.port}`)));
  return this;
};

for (const resolver of [dns, dns.Resolver.prototype, dns.promises, dns.promises.Resolver.prototype]) {
  const names = Object.getOwnPropertyNames(resolver).filter((name) => /^(lookup|resolve|reverse)/.test(name));
  for (const name of names) {
    const real = resolver[name];
    resolver[name] = function (host, ...rest) {
      if (name === "lookup" && net.isIP(host)) return real.call(this, host, ...rest);
      const callback = rest.at(-1);
      return typeof callback === "function"
        ? process.nextTick(callback, refusal(host))
        : Promise.reject(refusal(host));
    };
  }
}
syncBuiltinESMExports();
