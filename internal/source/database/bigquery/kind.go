// Package bigquery reaches Google BigQuery with a service account's key.
//
// It calls the REST client directly. The client above that one retries every status 500, and that is the
// status of a query past its limit of bytes billed.
package bigquery

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize"

	"assay/internal/source/database"
)

const docsPage = "docs/warehouses.md#bigquery"

const (
	project        = "project"
	datasets       = "datasets"
	key            = "key"
	billingProject = "billing_project"
	maxBytesBilled = "max_bytes_billed"
)

// leastBilled is what BigQuery bills at the least, so a lower cap would fail every query. A cap of 0 would mean none.
const leastBilled = 10 << 20

// Kind is BigQuery: bigquery://project/dataset,dataset?key_file=key.json.
var Kind = &database.Kind{
	Billed: true,
	Name:   "bigquery",
	Title:  "BigQuery",
	Fields: []database.Field{
		{Name: project, Label: "Project", Place: database.InHost, Required: true, Help: "The id of the project that holds the data."},
		{Name: datasets, Aliases: []string{"dataset"}, Label: "Datasets", Place: database.InPath,
			Help: "With commas between. Leave it empty for all that the key may read."},
		{Name: key, Label: "Service account key", Secret: true, Long: true, Help: "Paste the whole JSON file."},
		{Name: key + "_file", Aliases: []string{"credentials_path"}, Local: true},
		{Name: maxBytesBilled, Aliases: []string{"maximum_bytes_billed"}, Label: "Most bytes billed for one query", Default: "10GiB",
			Help: "BigQuery refuses a larger query before it runs, at no charge."},
		{Name: billingProject, Label: "Billing project", Advanced: true, Help: "The project that pays, if it is another one."},
	},
	Check:  check,
	Open:   open,
	Grants: grants,
}

var (
	projectID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	datasetID = regexp.MustCompile(`^\w+$`)
)

func check(a database.Address) error {
	if !projectID.MatchString(a.Get(project)) || !projectID.MatchString(payer(a)) {
		return database.Unreadable("A project's id has only small letters, digits and hyphens.",
			"Give the id, and not the project's name.")
	}
	for _, dataset := range a.List(datasets) {
		if !datasetID.MatchString(dataset) {
			return database.Unreadable("A dataset's name has only letters, digits and underscores.", "Give it without its project.")
		}
	}
	if _, err := byteCap(a); err != nil {
		return err
	}
	_, err := readKey(a)
	return err
}

func payer(a database.Address) string { return cmp.Or(a.Get(billingProject), a.Get(project)) }

func byteCap(a database.Address) (int64, error) {
	bytes, err := humanize.ParseBytes(a.Get(maxBytesBilled))
	if err != nil || bytes < leastBilled || bytes >= 1<<63 {
		return 0, database.Unreadable("The value of max_bytes_billed is not a size of 10MiB or more.",
			"Give a size such as 50GiB or 1TiB.")
	}
	return int64(bytes), nil
}

func grants(a database.Address) string {
	member := fmt.Sprintf("serviceAccount:assay-reader@%s.iam.gserviceaccount.com", payer(a))
	bind := func(project, role string) string {
		return fmt.Sprintf("gcloud projects add-iam-policy-binding %s --member=%s --role=roles/bigquery.%s", project, member, role)
	}
	lines := []string{"gcloud iam service-accounts create assay-reader --project=" + payer(a), bind(payer(a), "jobUser")}
	for _, dataset := range a.List(datasets) {
		lines = append(lines, fmt.Sprintf(
			"bq query --project_id=%s --nouse_legacy_sql 'GRANT `roles/bigquery.dataViewer` ON SCHEMA `%s`.`%s` TO \"%s\"'",
			payer(a), a.Get(project), dataset, member))
	}
	if len(a.List(datasets)) == 0 {
		lines = append(lines, bind(a.Get(project), "dataViewer"))
	}
	lines = append(lines, "gcloud iam service-accounts keys create key.json --iam-account="+strings.TrimPrefix(member,
		"serviceAccount:"))
	return strings.Join(lines, "\n") + "\n"
}
