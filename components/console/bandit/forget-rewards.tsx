"use client";

import { resetBanditAction } from "@/app/(app)/console/bandit/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Row, Rows } from "@/components/account/rows";

export function ForgetRewards() {
  return (
    <Rows>
      <Row title="What it has learnt" detail="Delete it after you give a slot another model.">
        <RemoveButton
          verb="Delete"
          name="The bandit's learning"
          consequence="Every reward is forgotten. Your thumbs stay on their answers."
          remove={() => resetBanditAction()}
        />
      </Row>
    </Rows>
  );
}
