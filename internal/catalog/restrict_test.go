package catalog_test

import (
	"reflect"
	"strings"
	"testing"

	"assay/internal/access"
)

func TestForWithoutLimitsIsACopy(t *testing.T) {
	t.Parallel()
	if got := shop().For(access.Full("org", "shop")); !reflect.DeepEqual(got, shop()) {
		t.Errorf("got %+v", got)
	}
	if got := shop().For(access.Full("org", "another")); len(got.Tables)+len(got.Metrics) > 0 {
		t.Errorf("a denied caller got %+v", got)
	}
}

func TestForLeavesNoTraceOfAHiddenColumn(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		hidden        access.Column
		gone, remains string
	}{
		{access.Column{Table: "orders", Name: "QTY"}, "qty", "regions served"},
		{access.Column{Table: "orders", Name: "unit price"}, "Unit Price", "qty"},
		{access.Column{Table: "customers", Name: "region"}, "region", "sales"},
		{access.Column{Table: "customers", Name: "name"}, "[name]", "key: [id]"},
		{access.Column{Table: "orders", Name: "customer_id"}, "regions served", "sales"},
	} {
		a := access.Full("org", "shop")
		a.Hidden = []access.Column{tc.hidden}
		dump, err := shop().For(a).YAML()
		if err != nil || strings.Contains(string(dump), tc.gone) || !strings.Contains(string(dump), tc.remains) {
			t.Errorf("hiding %v: got %v\n%s", tc.hidden, err, dump)
		}
	}
}

func TestForDropsTheStatisticsOfFilteredRows(t *testing.T) {
	t.Parallel()
	a := access.Full("org", "shop")
	a.RowFilters = []access.RowFilter{{Table: "customers", Condition: "region = 'East'"}}
	got := shop().For(a)
	orders := got.Table("orders")
	if got.Table("customers").Column("region").Stats.Common != nil || orders.Rows != 0 || orders.Column("qty").Stats.Max != 0 || orders.Notes != nil {
		t.Errorf("got %+v", orders)
	}
	if got.Table("holidays").Rows != 7 {
		t.Error("a table that the filter does not reach lost its count")
	}
}
