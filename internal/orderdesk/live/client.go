package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"assay/internal/problem"
)

const (
	// DefaultTimeout bounds one look-up.
	DefaultTimeout = 5 * time.Second
	maxReplyBytes  = 64 << 10
)

// Client calls an adapter. It never retries, since a clerk is waiting and can ask again.
type Client struct {
	URL   string
	Token string
	// HTTP decides which addresses may be reached.
	HTTP    *http.Client
	Timeout time.Duration
}

// Price implements ERP.
func (c Client) Price(ctx context.Context, r PriceRequest) (Price, error) {
	p, err := get[Price](ctx, c, pricePath, url.Values{"item_id": {r.ItemID}, "customer_id": {r.CustomerID},
		"quantity": {strconv.FormatFloat(r.Quantity, 'f', -1, 64)}, "unit": {r.Unit}})
	if err == nil && p.Found && (p.UnitPrice == nil || *p.UnitPrice < 0) {
		return Price{}, offContract("It found the item, and gave no unit_price of 0 or more.")
	}
	return p, err
}

// Stock implements ERP.
func (c Client) Stock(ctx context.Context, r StockRequest) (Stock, error) {
	return get[Stock](ctx, c, stockPath, url.Values{"item_id": {r.ItemID}})
}

// Credit implements ERP.
func (c Client) Credit(ctx context.Context, r CreditRequest) (Credit, error) {
	return get[Credit](ctx, c, creditPath, url.Values{"customer_id": {r.CustomerID}})
}

// OrderStatus implements ERP.
func (c Client) OrderStatus(ctx context.Context, r OrderRequest) (OrderStatus, error) {
	return get[OrderStatus](ctx, c, orderPath, url.Values{"order_id": {r.OrderID}})
}

func get[T any](ctx context.Context, c Client, path string, parameters url.Values) (reply T, err error) {
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	call, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	body, err := c.fetch(call, path, parameters)
	if _, worded := errors.AsType[*problem.Error](err); worded {
		return reply, err
	}
	switch {
	case ctx.Err() != nil:
		return reply, context.Cause(ctx)
	case errors.Is(err, context.DeadlineExceeded):
		return reply, failed(fmt.Sprintf("It did not reply within %s.", timeout), "Try again, or have its adapter looked at.")
	case err != nil:
		return reply, failed("It could not be reached.", "Check its address, and that its adapter is running.").Because(err)
	}
	// Any JSON object would otherwise read as "not found".
	var stated struct{ Found *bool }
	if json.Unmarshal(body, &stated) != nil || stated.Found == nil || json.Unmarshal(body, &reply) != nil {
		return reply, offContract("Its reply is not the JSON of the contract, with a found field.")
	}
	return reply, nil
}

func (c Client) fetch(ctx context.Context, path string, parameters url.Values) ([]byte, error) {
	base, err := url.Parse(c.URL)
	if err != nil {
		return nil, err
	}
	address := base.JoinPath(path)
	address.RawQuery = parameters.Encode()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	case http.StatusUnauthorized, http.StatusForbidden:
		return nil, failed("It refused the token.", "Give Assay the token that its adapter expects.")
	}
	return nil, failed(fmt.Sprintf("It replied to %s with status %d.", path, response.StatusCode),
		"Check its address, and its adapter's log.")
}

func offContract(cause string) error {
	return failed(cause, "Check its address, and its adapter against the contract.")
}

func failed(cause, remedy string) *problem.Error {
	return problem.New("The look-up in the ERP failed.", cause, remedy).See("docs/checks.md#the-live-erp")
}
