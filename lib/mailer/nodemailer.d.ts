// nodemailer ships no types.
declare module "nodemailer" {
  const nodemailer: {
    createTransport(url: string): { sendMail(mail: Record<string, unknown>): Promise<unknown> };
  };
  export default nodemailer;
}
