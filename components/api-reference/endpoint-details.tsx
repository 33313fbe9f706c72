import { CodeBlock } from "@/components/chat/markdown/code-block";
import { curlCommand } from "./curl-command";
import type { Endpoint } from "./document";
import { FieldTable } from "./field-table";
import { describeField, fieldsOf } from "./fields";
import { WithCode } from "./with-code";

const REPLY_TITLES: Record<string, string> = {
  "application/json": "Reply",
  "text/event-stream": "Each event of the stream",
};

export function EndpointDetails({ endpoint }: { endpoint: Endpoint }) {
  const { description, parameters, requestBody, responses } = endpoint;
  const { 200: success, ...others } = responses;
  const given = parameters.map(({ name, in: place, required, description, schema }) => {
    const field = describeField(name, [{ description, ...schema }], required);
    return { ...field, type: `${field.type}, in the ${place}` };
  });
  const headers = Object.entries(success?.headers ?? {}).map(([name, { description }]) => ({
    name,
    type: "",
    notes: description,
  }));
  const statuses = Object.entries(others).map(([status, { description }]) => ({
    name: status === "default" ? "other" : status,
    type: description,
    notes: "",
  }));
  return (
    <div className="flex flex-col gap-5 px-4 pb-5">
      {description && (
        <p className="text-sm">
          <WithCode text={description} />
        </p>
      )}
      <CodeBlock code={curlCommand(location.origin, endpoint)} language="sh" />
      {given.length > 0 && <FieldTable title="Parameters" fields={given} sent />}
      {Object.entries(requestBody?.content ?? {}).map(([type, { schema = {} }]) => (
        <FieldTable key={type} title="Body" note={type} fields={fieldsOf([schema])} sent />
      ))}
      {Object.entries(success?.content ?? {}).map(([type, { schema }]) => (
        <FieldTable
          key={type}
          title={REPLY_TITLES[type] ?? "Reply"}
          note={schema ? schema.description : `A file (${type})`}
          fields={schema ? fieldsOf([schema]) : []}
        />
      ))}
      {headers.length > 0 && <FieldTable title="Headers of the reply" fields={headers} />}
      <FieldTable
        title="Other statuses"
        note="An error's body holds `error.code` and `error.message`."
        fields={statuses}
      />
    </div>
  );
}
