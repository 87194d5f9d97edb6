package bucket

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blockblob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
)

type azureStore struct{ client *container.Client }

func openAzure(u *url.URL, getenv func(string) string) (store, error) {
	if u.RawQuery != "" {
		return nil, misuse("An azblob:// address takes no options. Put the endpoint in AZURE_STORAGE_CONNECTION_STRING.")
	}
	connection := getenv("AZURE_STORAGE_CONNECTION_STRING")
	if account, key := getenv("AZURE_STORAGE_ACCOUNT"), getenv("AZURE_STORAGE_KEY"); connection == "" && account != "" && key != "" {
		connection = "AccountName=" + account + ";AccountKey=" + key
	}
	c, err := container.NewClientFromConnectionString(connection, u.Host, &container.ClientOptions{ClientOptions: azcore.ClientOptions{
		Transport: client, Retry: policy.RetryOptions{MaxRetries: attempts - 1, RetryDelay: 200 * time.Millisecond, MaxRetryDelay: time.Second},
	}})
	if err != nil { // its text may quote the key
		return nil, misuse("Set AZURE_STORAGE_CONNECTION_STRING, or AZURE_STORAGE_ACCOUNT and AZURE_STORAGE_KEY.")
	}
	return azureStore{c}, nil
}

func (s azureStore) list(ctx context.Context, prefix string, shallow bool) (objects []Object, folders []string, err error) {
	if shallow {
		for pages := s.client.NewListBlobsHierarchyPager("/", &container.ListBlobsHierarchyOptions{Prefix: &prefix}); pages.More(); {
			page, err := pages.NextPage(ctx)
			if err != nil {
				return nil, nil, err
			}
			for _, folder := range value(page.Segment).BlobPrefixes {
				folders = append(folders, value(folder.Name))
			}
		}
		return nil, folders, nil
	}
	for pages := s.client.NewListBlobsFlatPager(&container.ListBlobsFlatOptions{Prefix: &prefix}); pages.More(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, nil, err
		}
		for _, item := range value(page.Segment).BlobItems {
			p := value(item.Properties)
			objects = append(objects, Object{value(item.Name), value(p.ContentLength), value(p.LastModified), string(value(p.ETag))})
		}
	}
	return objects, nil, nil
}

func (s azureStore) read(ctx context.Context, key, tag string) (io.ReadCloser, error) {
	// A listing gives tags without the quotes that the header needs.
	quoted := azcore.ETag(`"` + strings.Trim(tag, `"`) + `"`)
	reply, err := s.client.NewBlobClient(key).DownloadStream(ctx, &blob.DownloadStreamOptions{
		AccessConditions: &blob.AccessConditions{ModifiedAccessConditions: &blob.ModifiedAccessConditions{IfMatch: &quoted}},
	})
	return reply.Body, err
}

func (s azureStore) put(ctx context.Context, key string, content io.Reader, modified string) error {
	_, err := s.client.NewBlockBlobClient(key).UploadStream(ctx, content, &blockblob.UploadStreamOptions{
		BlockSize: partBytes, Concurrency: partsAtOnce, Metadata: map[string]*string{modifiedField: &modified}})
	return err
}

func (s azureStore) get(ctx context.Context, key string) (io.ReadCloser, string, error) {
	reply, err := s.client.NewBlobClient(key).DownloadStream(ctx, nil)
	return reply.Body, value(reply.Metadata[http.CanonicalHeaderKey(modifiedField)]), err
}

func (s azureStore) delete(ctx context.Context, key string) error {
	_, err := s.client.NewBlobClient(key).Delete(ctx, nil)
	return err
}

func (azureStore) status(err error) int {
	if reply, ok := errors.AsType[*azcore.ResponseError](err); ok {
		return reply.StatusCode
	}
	return 0
}
