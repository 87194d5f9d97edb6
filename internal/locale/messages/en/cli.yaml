cli.read_as: Read as
cli.next: Ask next
cli.pick: Did you mean
cli.try: Try asking
cli.data_used: Data used
cli.parameters: "with {values}"
cli.cause: Why
cli.remedy: Fix
cli.docs: See
cli.trace: Trace
cli.more_columns: "Too wide for this screen: {columns}. Use --csv or --json to see every column."
cli.served_by_cache: from a recent result
cli.served_by_rollup: from a rollup of these tables
cli.model_call: "Model call {number} of {calls} ({model}, {ms} ms): {input} tokens in, {cached} of them cached, and {output} out"
cli.sent: Sent
cli.received: Received
cli.model_hint: "A model can take questions like this one: set ASSAY_MODEL (see docs/models.md)."
cli.confirmed: "Confirmed as {id}: “{question}” is now answered this way, with no model."
cli.method: Method and limits
cli.more_rows: "These are the first {shown} of {all} rows. Use --json to see more."
