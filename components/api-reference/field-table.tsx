import type { Field } from "./fields";
import { WithCode } from "./with-code";

interface FieldTableProps {
  title: string;
  note?: string;
  fields: Field[];
  /** Only what is sent has fields that the reader must give. */
  sent?: boolean;
}

export function FieldTable({ title, note, fields, sent }: FieldTableProps) {
  return (
    <div className="text-sm">
      <h3 className="font-medium">{title}</h3>
      {note && (
        <p className="text-muted-foreground">
          <WithCode text={note} />
        </p>
      )}
      {fields.length > 0 && (
        <table
          aria-label={title}
          className="wrap-anywhere mt-1 w-full table-fixed text-left text-[0.8125rem]"
        >
          <tbody className="divide-y">
            {fields.map(({ name, type, required, notes }) => (
              <tr key={name} className="align-top">
                <th scope="row" className="w-[45%] py-2 pr-3 font-normal">
                  <code>
                    {name
                      .split(/(?=\.)/)
                      .flatMap((step, at, steps) => [<wbr key={steps.slice(0, at + 1).join("")} />, step])}
                  </code>
                  {sent && required && <span className="block text-warning text-xs">required</span>}
                </th>
                <td className="py-2">
                  {type}
                  <span className="block text-muted-foreground">
                    <WithCode text={notes} />
                  </span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
