package documents_test

import (
	"testing"

	"assay/internal/llm/llmtest"
)

func TestMoneyIsComparedOnlyWithItsOwnCurrency(t *testing.T) {
	t.Parallel()
	const question = "how many invoices have amount below the minimum amount in the Harbor contract"
	const ownCurrency = "has a currency of its own"
	in := func(first, second string) desk {
		d := shop(t)
		d.write("invoices.csv", "invoice_id,amount,currency\n1,400.50,"+first+"\n2,2500.25,"+second+"\n3,90.75,"+second+"\n")
		return d
	}
	planned := func(d desk, filter string) string {
		return shown(d.in(t).with(llmtest.New(planning(figure("minimum amount", "Harbor", "money")+
			`"steps":[{"query":{"measures":[{"agg":"count","table":"invoices"}],
			"filters":[{"field":"invoices.amount","op":"lt","values":["[[term]]"]}`+filter+`]}}]`)), false).ask("zzyzx qwop"))
	}
	want(t, shown(in("USD", "USD").ask(question)), "[[2]]")
	euros, mixed := in("EUR", "EUR"), in("USD", "EUR")
	want(t, shown(euros.ask(question)), declined, "$750", "in EUR", "!rows [")
	want(t, planned(euros, ""), declined, "is in EUR", "!rows [")
	want(t, shown(mixed.ask(question)), declined, ownCurrency, "!rows [")
	want(t, planned(mixed, `,{"field":"invoices.currency","op":"is","values":["EUR"]}`), declined, ownCurrency, "!rows [")
	want(t, planned(mixed, `,{"field":"invoices.currency","op":"is","values":["USD"]}`), "[[1]]")
}
