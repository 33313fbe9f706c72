import { Search } from "lucide-react";
import Form from "next/form";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";

export function SearchForm({ words = "", focus = false }: { words?: string; focus?: boolean }) {
  return (
    <search>
      <Form action="/search" prefetch={false} className="flex gap-2">
        <Input
          key={words}
          type="search"
          name="q"
          dir="auto"
          aria-label="Words or a question"
          placeholder="Words or a question"
          enterKeyHint="search"
          autoComplete="off"
          autoFocus={focus}
          defaultValue={words}
          required
        />
        <Button type="submit" size="icon" aria-label="Search">
          <Search />
        </Button>
      </Form>
    </search>
  );
}
