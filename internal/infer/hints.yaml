# What the words of table and column names suggest. Names are first read as singular English words, with
# abbreviations and other languages translated and the head noun last: "id_pelanggan" is "customer id".

# Words around a table's name that do not say what a row is.
filler: [dim, dimension, fact, fct, tbl, table, tb, stg, raw, vw, view, reference, lookup, data, dataset, export, report,
  sample, list, master, sheet, final, clean, cleaned, copy, file, extract, dump, all, new, my, info, csv, db, header,
  m, t, mst, ms]
# Abbreviations that are sure only beside another word, as in so_no.
short: {so: order, mst: master, mstr: master, pat: patient, con: consignment, merch: merchant, tran: transaction,
  jual: sale, beli: purchase}

# Head nouns of identifiers. A weak one identifies only a thing ("invoice number", but not "country code").
id: [id, key, uuid, guid, pk, fk, sk, plu, sku, upc, ean, gtin, isbn, asin, vin, barcode, nik, nip, nim, nis, nisn, mrn, plate number]
telling_id: [plu, sku, upc, ean, gtin, isbn, asin, vin, barcode, nik, nip, nim, nis, nisn, mrn, plate number]
weak_id: [code, number, reg, plate, "no", reference, index, idx, sequence, seq]
# Subjects of a key that say nothing about the row.
generic: [row, line, record, entry, index, serial, s, sr, sl, unique, unnamed, detail, line item, order line, invoice line, urut]
line: [line, detail, item, position]

# Things that people count and rank.
thing: [account, address, agent, album, appointment, article, artist, asset, author, bill, book, booking, branch, buyer,
  campaign, car, carrier, case, claim, client, company, contact, contract, course, customer, deal, delivery, device, doctor,
  document, driver, employee, event, expense, guest, hotel, incident, invoice, item, job, lead, listing, loan, location,
  machine, material, member, merchant, movie, opportunity, order, outlet, part, passenger, patient, payment, person, player,
  po, policy, product, project, property, purchase, receipt, refund, rep, reservation, restaurant, return, review,
  salesperson, school, seller, session, shipment, shipper, shop, staff, stock, store, student, subscriber, subscription,
  supplier, task, teacher, team, tenant, ticket, track, transaction, trip, user, vehicle, vendor, visit, warehouse,
  admission, animal, applicant, application, batch, borrower, building, clinic, complaint, consignment, contractor, deposit,
  donation, donor, encounter, enrollment, equipment, farm, gift, grant, harvest, inspection, installment, lease, meter,
  parcel, participant, pet, pledge, prescription, quote, registration, rental, repair, request, ride, room, service,
  technician, tracking, transfer, truck, voucher, waybill, awb]
# People who come in numbers.
crowd: [passenger, guest, participant, attendee, visitor]
# Things that are entities even when only a name stands for them.
named_thing: [customer, client, product, item, supplier, vendor, employee, salesperson, buyer]
product: [product, item, stock, sku, article, material, part, good, merchandise, plu, upc, ean, gtin, asin, barcode]
customer: [customer, client, buyer, guest, member, user]
supplier: [supplier, vendor]
person: [person, employee, staff, customer, client, user, member, patient, student, teacher, doctor, driver, passenger,
  guest, contact, rep, salesperson, manager, agent, subscriber, owner, donor, tenant, borrower, participant, attendee,
  applicant, technician, mechanic, nurse, vet, instructor, volunteer, farmer, resident, policyholder]
# Papers that have lines, best first, and other happenings. Neither has a name.
document: [order, invoice, transaction, receipt, bill, sale, po, purchase]
happening: [payment, shipment, delivery, return, refund, line, detail, order item, invoice item, line item, log, history,
  session, deposit, withdrawal, installment, repayment, donation, savings, transfer, repair, harvest]

# The things that a column's role may refer to. "self" is the column's own table.
refers:
  rep: [employee, staff, salesperson, rep, user, person]
  salesperson: [employee, staff, rep, person]
  sale: [salesperson]
  sale person: [employee, staff, salesperson, rep]
  manager: [employee, staff, self]
  supervisor: [employee, staff, self]
  report to: [self]
  parent: [self]
  agent: [employee, staff, user]
  owner: [user, employee]
  assignee: [user, employee]
  assigned to: [user, employee, staff]
  created by: [user, employee, staff]
  cashier: [employee, staff]
  server: [employee, staff]
  waiter: [employee, staff]
  clerk: [employee, staff]
  technician: [employee, staff]
  mechanic: [employee, staff]
  operator: [employee, staff]
  ship to: [address, customer]
  bill to: [address, customer]
  sold to: [customer]
  ship via: [shipper, carrier]
  item: [product]
  product: [item]
  sku: [product, item]
  stock: [product, item]
  client: [customer]
  customer: [client]
  buyer: [customer, user]
  vendor: [supplier]
  supplier: [vendor]
  staff: [employee]
  employee: [staff]

category: [category, subcategory, type, status, class, segment, group, tier, grade, region, country, nation, state,
  province, county, city, town, district, territory, zone, market, postal code, postal, currency, gender, sex, color, brand,
  channel, method, mode, priority, department, division, industry, sector, reason, stage, plan, language, unit of measure,
  genre, role, term, source, floor, weekday, week day, quarter, season, version, mcc, area code, shift, job title,
  contact title, courtesy title, salutation, cluster, cohort, period, education, center, centre, postal code prefix,
  purpose, occupation, religion, species, breed, variety, specialty, major, faculty, regency, village, severity, outcome,
  condition, phase, semester]
# Digits that only name something.
code: [phone, fax, mobile, extension, ssn, passport, iban, pin, card, plate, npwp, date, timestamp, epoch, week, day, hour, month, year]
name: [name, title, label, description, username, surname, nickname, subject]
# After the thing's own word, these name it too: "store location".
detail: [detail, location]
text: [address, street, email, mail, phone, fax, mobile, url, website, page, link, path, note, comment, remark, message,
  text, body, summary, bio, password, hash, token, photo, picture, image]
first_name: [first name, firstname, given name, forename, fname, first]
last_name: [last name, lastname, family name, surname, lname, last]
personal: [email, phone, mobile, fax, address, street, ssn, social security, passport, birth, birthday, birthdate, iban,
  card number, ip, password, first name, last name, middle name, full name, contact name, surname, username, nik, npwp,
  tax id, national id, photo, api key, secret, token, account number, account no, bank account, rekening, license number]
# Parts that people play, whose columns hold their names.
actor: [assignee, approver, requester, reporter, supervisor, cashier, operator, technician, representative, salesman,
  recipient, applicant, candidate, reviewer, nurse, physician, kasir, mechanic, midwife, dentist, therapist, pharmacist,
  waiter, stylist, adjuster, inspector, foreman, officer]

"yes": ["yes", "y", "true", "t", "1", ya, iya, benar]
"no": ["no", "n", "false", "f", "0", tidak, tdk, bukan, salah]
flag: [is, has, was, can, flag, active, enabled, deleted, discontinued, cancelled, returned, churn, churned, hold]

year: [year, fy]
birth: [birth, birthday, birthdate, born, death]
# Dates of bookkeeping, which are never what a period means.
audit: [updated, update, modified, changed, synced, sync, loaded, load, etl, ingested, imported, exported, extracted,
  refreshed, foaled, valid, expiry, expiration, expire, last, next]
event: [order, ordered, invoice, transaction, sale, sold, purchase, posting, posted, booking, issue, issued, bill, billing]
# Beside the date of a booking, that of what was booked.
occasion: [pickup, pick up, arrival, check in, checkin, travel, trip, event, appointment, visit, flight, show, session, stay, service]
start: [event, created, create, start, started, open, opened, hire, hired, join, joined, joining, signup, sign up, registered,
  registration, submitted, placed, reported, requested, application, applied, admission, admit, admitted, enrolled,
  enrollment, booked, raised, logged, lodged, filed]
planned: [due, required, promised, expected, estimate, estimated, est, eta, target]
later: [ship, shipped, shipping, delivery, delivered, paid, settled, settlement, end, close, closed,
  completed, resolved, cancelled, termination, exit, return, returned, approved, commit,
  first, receipt, received, discharge, maturity, handover, disbursement, disbursed, renewal, checkout, finish, finished]
moment: [date, time, timestamp, datetime, at, "on", ts, day, month, period]
snapshot: [snapshot, asof, balance date, stock date, inventory date]
# Amounts that stand at a moment, and do not add up over time.
level: [balance, on hand, hand, stock, inventory, headcount, outstanding, backlog, mrr, arr]
movement: [sold, received, issued, movement, change, adjustment, out, added, used, debit, credit, deposit, withdrawal]

money: [charged, amount, price, cost, sale, revenue, profit, income, salary, wage, pay, payment, paid, fee, charge, freight, tax,
  vat, balance, budget, spend, spent, spending, expense, total, subtotal, value, commission, bonus, premium, refund, credit,
  debit, credit limit, cogs, turnover, earning, fare, tip, rent, discount, margin, gross, net, mrr, arr, gmv, msrp, loss,
  due, shipping, compensation, deposit, withheld, withholding, deduction, allowance, reimbursement, rebate, surcharge,
  donation, adr, hourly rate, daily rate, monthly rate, loan, installment, savings, principal, interest, fine, penalty,
  tuition, arrears, outstanding, withdrawal, disbursement, payout, pledge, gift, deductible, copay, incentive, stipend,
  pension, toll, duty, debt, receivable, payable, depreciation, settlement, retainage, scholarship, nightly rate, room rate, money,
  gst, rrp, charge rate, pay rate, day rate, paye]
money_table: [aging, ageing, receivable, payable]
count: [quantity, count, unit, volume, piece, pcs, sold, ordered, stock, on hand, point, click, view, visit, impression, headcount]
percent: [percent]
ratio: [rate, ratio, share, margin, discount, probability, growth, utilization, yield, ctr, roi, tax, vat, occupancy]
averaged: [price, rrp, list fee, standard fee, msrp, rate, ratio, percent, rating, score, star, age, tenure, level, average, mean, median, per, min,
  minimum, max, maximum, rank, ranking, index, temperature, humidity, speed, height, length, width, depth, size, latitude,
  longitude, lat, lon, lng, satisfaction, duration, time, delay, probability, gpa, bmi, nps, csat, reorder point,
  experience, distance, life balance, involvement, unit cost, standard cost, list cost, high, low, close, adr, cpi, cpc,
  cpm, cpa, roi, roas, unemployment, inflation, moisture, pressure, ph, odometer, bedroom, bathroom, mpg]
# Words that make an amount add up after all.
summed: [total, extended, line, subtotal, worked, billed, billable, logged, overtime, sick, leave, absent, absence, present,
  permission, vacation, time off, hired, taken, used, lost, downtime, idle, stoppage, uptime]
# Columns of an attendance sheet, which count days.
days: [present, sick, absent, leave, permission]
# Words that make hours and minutes the length of something, which is averaged. Others were spent, and add up.
elapsed: [duration, time, length, delay, wait, waiting, latency, elapsed, resolution, resolve, response, reply, handle, handling,
  lead, late, transit, travel, commute, trip, ride, delivery, prep, runtime, session, sleep, sla, to, since, until, before, after]
short_duration: {min: minutes, minute: minutes, sec: seconds, second: seconds, s: seconds, ms: milliseconds, h: hours}
# Unit words, as they are shown.
duration: {millisecond: milliseconds, ms: milliseconds, second: seconds, sec: seconds, minute: minutes, hour: hours,
  day: days, week: weeks, month: months, year: years}
unit: {byte: bytes, kb: KB, mb: MB, gb: GB, kg: kg, kilogram: kg, gram: grams, lb: lb, ton: tons, km: km, mile: miles,
  cm: cm, mm: mm, liter: liters, litre: litres, kwh: kWh, mwh: MWh, sqft: sq ft, sqm: m², tonne: tonnes, gallon: gallons, ha: ha}
currency: [usd, eur, gbp, idr, jpy, cny, inr, aud, cad, chf, sgd, myr, brl, mxn, nzd, sek, nok, dkk, zar, hkd, krw, thb, aed, pln]
# Before "currency", these set it apart from the one in which the books are kept.
foreign: [original, foreign, local, source, presentment]
# Besides documents, the things whose currency is also that of the amounts that belong to them.
pricing: [account, wallet, card, loan, contract, subscription, plan, booking, reservation, quote, payment, journal, entry,
  claim, project, campaign, customer, client, store, shop, merchant, company, product, item, price]
# Tables whose amounts are in their supplier's currency.
spending: [bill, expense, payment, invoice]

# The columns of metrics: whole names, best first, once the words in "plain" are taken out.
plain: [total, amount, value, sum, line, item, product, order, invoice, transaction, detail, the]
sales: [net sale, net revenue, sale, revenue, sale revenue, turnover, extended price, extended, extended sale price,
  gross sale, gross revenue, weekly sale, daily sale, monthly sale, gmv, sell, selling]
line_total: [line total, line amount, line value, total price, price total, line price total, item total, total line amount]
amount: ["", net, ex gst, ex vat, ex tax, excl gst, excl vat, excl tax, grand, subtotal, sub, gross, inc gst, inc vat, inc tax, incl gst,
  incl vat, incl tax, purchase, billed, bill, billing, due, face]
quantity: [quantity, quantity sold, unit sold, sold quantity, sold unit, quantity ordered, ordered quantity, sale quantity, sale unit,
  unit quantity, unit, sold, sold count, unit count, piece, pcs, quantity purchased, purchase quantity]
price: [net price, net unit price, unit price, sale price, selling price, sell price, unit sale price, unit selling price, price each,
  price per unit, price per, price unit, price, retail price, list price]
# Amounts beside a price that are not what the row comes to.
beside: [balance, outstanding, limit, tax, vat, discount, deposit, down payment, profit, margin, budget, commission, refund, stock]
# Charges for work, which a bill may have beside its lines.
service: [fee, service, labor, consultation, treatment, call out]
extra: [shipping, freight, delivery, tax, vat, discount]
# What a customer is charged for a service, where the table has no price or amount.
charged: [shipping charge, shipping fee, freight charge, delivery charge, delivery fee, fare, service fee, consultation fee]
# Where no table is about selling: what is charged to those who are served, and the tables whose amounts are no income.
takings: [net, net fee, net charge, charged, fee charged, fee billed, charge, fee, "", subtotal, sub, grand, billed, billing, invoiced, fare, tuition, rent,
  freight charge, client charge, customer charge, client fee, customer fee, fare revenue, fee paid, payment, paid, freight, haulage]
# What is always done for someone, whether or not a column names them.
visit: [appointment, visit, booking, waybill, consignment]
served: [customer, client, buyer, guest, member, patient, student, subscriber, passenger, tenant, learner, pupil, reader,
  shipper, consignee, importer, resident, renter, parent, merchant, retailer, account]
not_takings: [loan, deposit, savings, withdrawal, donation, gift, pledge, grant, transaction, complaint, dispute, fine, account,
  installment, repayment, scholarship, commission, payout, credit, wallet]
# What was asked for and what came in, which leave what is outstanding.
billed: [due, rent due, fee due, fee charged, fee billed, billed, bill, billing, invoiced, fee, charge, charged, tuition, ""]
paid: [paid, received, collected, rent received, rent paid, fee paid, payment]
discount: [discount, discount percent, discount rate, percent discount, discount applied]
cost: [cogs, cost good sold, good sold cost, extended cost, cost, sale cost]
unit_cost: [unit cost, cost per unit, cost price, standard cost, purchase price, buy price, cost each, average cost, cost]
profit: [profit, net profit, gross profit, gross income, profit per]
stock: [quantity on hand, on hand, on hand quantity, unit in stock, quantity in stock, in stock, stock, stock quantity,
  stock level, stock on hand, current stock, inventory, inventory level, quantity stock]

# What a table is about.
selling: [order, sale, invoice, billing, bill, receipt, revenue, receivable, booking, reservation, rental, ride]
buying: [purchase, purchasing, po, procurement, payable, supplier, vendor, supply]
outlay: [expense, expenditure, cost, spend, spending]
storing: [stock, inventory, warehouse]
not_selling: [journal, payroll, salary, expense, budget, forecast, target, plan, quota, price, aging, return, refund, quote, cart,
  wishlist, bom, recipe, production, cost, spend, claim, transfer, work order]

# Double-entry books: their tables, the values of a side, and account types.
books: [ledger, journal, gl, posting]
debit_side: [debit, dr, d, db]
credit_side: [credit, cr, c, k]
income_types: [revenue, income]
expense_types: [expense, cost, cogs, opex, cost of sales, cost of goods sold]
debit_types: [asset, bank, receivable]
credit_types: [liability, equity, capital, payable]
