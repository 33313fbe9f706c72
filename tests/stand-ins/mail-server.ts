import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

const PASSWORD = "p@ss/word 0123456789";

/** A real SMTP server on loopback that asks for a password, and keeps what it is sent. */
export async function startMailServer() {
  const state = { mails: [], isDown: false };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    onAuth: ({ username, password }, _session, done) =>
      done(password === PASSWORD ? null : new Error("Wrong password"), { user: username }),
    async onData(stream, { envelope }, done) {
      const { subject, text, from } = await PostalMime.parse(await buffer(stream));
      if (state.isDown) return done(Object.assign(new Error("Try later"), { responseCode: 451 }));
      const to = envelope.rcptTo.map(({ address }) => address).join();
      state.mails.push({
        to,
        from: from.address,
        subject,
        text,
        link: /https?:\S+token=\S+/.exec(text)?.[0],
      });
      done();
    },
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const address = `127.0.0.1:${server.server.address().port}`;
  return Object.assign(state, {
    env: {
      SMTP_URL: `smtp://a0p:${encodeURIComponent(PASSWORD)}@${address}`,
      SMTP_FROM: "a0p <a0p@example.test>",
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
  });
}
