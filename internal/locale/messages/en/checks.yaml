books.cannot: I can't tell from this data.
books.not_synced: "{what} is not synced."
books.not_synced.remedy: Sync it, or map your own table onto it.
books.no_customer: The order has no matched customer.
books.no_customer.remedy: Match the customer first.
books.unknown_customer: "No customer has the id “{id}”."
books.unknown_customer.remedy: Match the customer first.
books.stale: "The last order in it is from {day}."
books.stale.remedy: Sync the order lines, or set today to a day that they cover.
books.not_in_erp: "The live ERP has no record of “{id}”."
books.not_in_erp.remedy: Check the id.

check.tally: Lines by verdict
check.summary: "{check}, lines checked: {lines}, of which {parts}."
check.count.ok: "{n} fine"
check.count.flagged: "{n} flagged"
check.count.no_history: "{n} not bought before"
check.count.no_price_found: "{n} without a price of ours"
check.count.no_po_price: "{n} without a price on the order"
check.count.unit_mismatch: "{n} in another unit"
check.count.unmatched: "{n} not matched to an item"
check.count.enough: "{n} in stock"
check.count.short: "{n} short"
check.count.not_stocked: "{n} not stocked"
check.repeated: "This customer has sent the PO number “{number}” before."
check.tolerance: "A price more than {percent}% away is flagged. Prices in different units are not compared."
check.units.unverified: "Lines compared with an unverified unit, because the order or the ERP gives none: {n}."

check.past_prices.title: Past prices
check.past_prices.read: "The order's prices against what {customer} last paid, up to {day}"
check.past_prices.method: Each price is held against this customer's last net price for the item. Credits, zero prices, and orders of the day of receipt and the day before are left out.
check.past_prices.flagged: "Line {line} ({item}) is at {price}, and they last paid {reference} ({difference})."

check.our_pricing.title: Our pricing
check.our_pricing.read.listed: "The order's prices against our price list for {customer} on {day}"
check.our_pricing.read.live: "The order's prices, received on {day}, against the live ERP's prices for {customer}"
check.our_pricing.method.listed: A customer's price beats a tier's, which beats the general one. Then the highest quantity break that the line reaches applies.
check.our_pricing.method.live: The ERP was asked for today's price of each line, at its quantity.
check.our_pricing.used: "Prices from the live ERP, just now. Look-ups: {n}"
check.our_pricing.flagged: "Line {line} ({item}) is at {price}, and our price is {reference} ({difference})."

check.stock.title: Stock
check.stock.read: Each item's total on the order against its stock on hand less allocated, over all locations
check.stock.method: Stock is as of the last sync. What is on order from suppliers is shown, and not counted as available.
check.stock.short: "Line {line} ({item}) needs {ordered} in all, with {available} available."
check.stock.unverified: "Stock is summed over all locations. Units are unverified: the stocking unit may differ from the selling unit."
check.stock.no_allocations: Allocations are not synced, so all that is on hand counts as available.
check.stock.mixed_units: "{item} is ordered in several units, whose quantities were added as they stand."

check.credit.title: Credit
check.credit.read: "The credit limit of {customer} against their open balance on {day}, their unshipped orders and this order"
check.credit.method: Exposure is the open balance at the aging table's latest date, plus the value of unshipped order lines, plus this order at its stated prices.
check.credit.ok: "{customer} is within their limit: an exposure of {exposure} against {limit} leaves {headroom}."
check.credit.over_limit: "{customer} is over their limit, with an exposure of {exposure} against {limit}."
check.credit.on_hold: "{customer} is on credit hold."
check.credit.no_limit: "I can't tell whether {customer} is within their limit, because none is recorded."
check.credit.unpriced: "I can't tell whether {customer} is within their limit, because the order has no full total. Lines without a price: {n}."
check.credit.no_balance: "I can't tell whether {customer} is within their limit, because their open balance is blank."
check.credit.open: "Their open balance was {open} on {day}."
check.credit.late: "Of that, {late} is over three months late."
check.credit.unshipped: "Unshipped orders come to {unshipped}."
check.credit.submitted: This order has been submitted, so the credit check does not add it again. Until your data holds it, the exposure lacks its total.
check.credit.no_unshipped: Open quantities are not synced, so unshipped orders are not counted.
check.credit.no_holds: Credit holds are not synced, so this customer may be on hold.

live.price: The price in the live ERP, just now
live.stock: The stock in the live ERP, just now
live.credit: The credit in the live ERP, just now
live.order: The order in the live ERP, just now
live.field: "{name} {value}"
live.reply: "{title}: {fields}."

audit.totals: Totals
audit.aging_data: "The last order in the data is from {day}. Later orders may not be synced."
audit.dormancy.title: Customers who went quiet
audit.dormancy.read: "Customers with at least {dates} order dates who, on {today}, had been silent for over {days} days and over {times} times their median gap"
audit.dormancy.method: Sales at risk are those of the 365 days up to the customer's last order, less credits. A credit is not an order.
audit.dormancy.none: "No customer has gone quiet. Customers examined: {examined}."
audit.dormancy.found: "Customers who have gone quiet: {found} of {examined}, with {money} of yearly sales at risk."
audit.dormancy.first: "The largest is {customer} ({money}), silent for {days} days against a usual gap of {gap}."
audit.leakage.title: Lines sold too cheaply
audit.leakage.by.customer: Money lost by customer
audit.leakage.by.item: Money lost by item
audit.leakage.by.sales rep: Money lost by sales rep
audit.leakage.read: "Order lines from {from} to {to} sold below cost, or more than {percent}% below the price that applied"
audit.leakage.method: The price that applied is the price list's on the order date, or else the median that the customer paid for the item in the year before. Money lost is the quantity times the gap to that price, or to the cost if that is the higher mark missed. The sales rep is the customer's present one.
audit.leakage.none: "No line was sold too cheaply. Lines examined: {examined}."
audit.leakage.found: "Lines sold too cheaply: {found} of {examined}, which lost {money}."
audit.leakage.customer: "The customer with the most is {name} ({money})."
audit.leakage.rep: "The accounts of {name} hold {money} of it."
audit.leakage.unpriced: "Lines with neither a listed price nor an earlier one, which were held only against cost: {n}."
audit.leakage.no_costs: Costs are not synced, so lines below cost were not looked for.
