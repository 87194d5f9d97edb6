package orders

import "assay/internal/secret"

// Sealed lists where the order desk keeps secrets.
var Sealed = []secret.Place{
	{Table: "order_settings", Column: "webhook_secret", Purpose: webhookPurpose},
	{Table: "order_erps", Column: "token", Purpose: erpPurpose(""), Each: "source"},
}
