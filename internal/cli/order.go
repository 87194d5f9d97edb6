package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"

	"assay/internal/answer"
	"assay/internal/app"
	"assay/internal/orderdesk/check"
	"assay/internal/orderdesk/live"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/problem"
)

type orderCommands struct {
	Check orderCheckCommand `cmd:"" help:"Hold a purchase order against the data, line by line."`
}

type orderCheckCommand struct {
	Check string `arg:"" enum:"past_prices,our_pricing,stock,credit" help:"One of ${enum}."`
	File  string `arg:"" name:"order-file" help:"The order as a PDF, a mail, text, a sheet or JSON, or - for standard input."`
	output
	dataFlags
	checkFlags
	plannerFlags
}

type checkFlags struct {
	PastPriceTolerance fraction `env:"ASSAY_PAST_PRICE_TOLERANCE" default:"0.05" group:"Checks" help:"How far a price may be from the last one paid: ${default}."`
	OurPriceTolerance  fraction `env:"ASSAY_OUR_PRICE_TOLERANCE" default:"0.005" group:"Checks" help:"How far a price may be from ours: ${default}."`
	ERPURL             string   `name:"erp-url" env:"ASSAY_ERP_URL" placeholder:"URL" group:"Checks" help:"A live ERP's adapter, for our prices."`
}

func (f checkFlags) review() check.Review {
	review := check.Review{Tolerances: check.Tolerances{PastPrice: float64(f.PastPriceTolerance), OurPrice: float64(f.OurPriceTolerance)}}
	if f.ERPURL != "" {
		review.ERP = live.Client{URL: f.ERPURL, Token: os.Getenv("ASSAY_ERP_TOKEN"), HTTP: http.DefaultClient}
	}
	return review
}

func (c *orderCheckCommand) run() int {
	return answerOnce(app.New, c.settings(c.output, c.plannerFlags), c.output, func(ctx context.Context, s session) answer.Answer {
		order, err := c.read(ctx, s)
		if err != nil {
			return s.Fail(err)
		}
		review := c.review()
		review.Order = order.Order
		result := s.CheckOrder(ctx, c.Check, review)
		for _, t := range result.Tables {
			for _, column := range t.Columns {
				order.CheckCurrency(column.Unit)
			}
		}
		var doubts []string
		if !order.IsSure() {
			doubts = append([]string{result.Language.Template("orders.blocker.look")}, order.Reasons(result.Language)...)
		}
		result.Warnings = append([]string{}, slices.Concat(doubts, result.Warnings, order.Warnings)...)
		return result
	})
}

func (c *orderCheckCommand) read(ctx context.Context, s session) (intake.Read, error) {
	in, err := openInput(c.File)
	if err != nil {
		return intake.Read{}, problem.New("The order could not be read.", sentence(err),
			"Name a file that holds an order, or - for standard input.").See("docs/checks.md#the-order-file")
	}
	defer in.Close()
	file, loadErr := intake.Load(c.File, in)
	reader, err := s.OrderReader()
	if err = cmp.Or(loadErr, err); err != nil {
		return intake.Read{}, err
	}
	orders, err := reader.Orders(ctx, file)
	if err != nil {
		return intake.Read{}, err
	}
	for _, o := range orders {
		if o.Unread != nil {
			return intake.Read{}, o.Unread
		}
	}
	if len(orders) > 1 {
		return intake.Read{}, usage("A check takes one order.", fmt.Sprintf("The file holds %d.", len(orders)),
			"Save each order in a file of its own.")
	}
	return orders[0], nil
}
