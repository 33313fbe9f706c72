import { Download } from "lucide-react";
import { Row, Rows } from "@/components/account/rows";
import { Button } from "@/components/ui/button";

export function Downloads({ files }: { files: { title: string; detail: string; href: string }[] }) {
  return (
    <Rows>
      {files.map(({ href, ...words }) => (
        <Row key={href} {...words}>
          <Button asChild variant="ghost" size="icon">
            <a href={href} download aria-label={`Download: ${words.title}`}>
              <Download aria-hidden />
            </a>
          </Button>
        </Row>
      ))}
    </Rows>
  );
}
