package bucket

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/url"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

type s3Store struct {
	client *s3.Client
	bucket *string
}

func openS3(u *url.URL, getenv func(string) string) (store, error) {
	given := u.Query()
	for name := range given {
		if name != "endpoint" && name != "region" {
			return nil, misuse("An s3:// address takes only the options endpoint and region.")
		}
	}
	key := aws.Credentials{AccessKeyID: getenv("AWS_ACCESS_KEY_ID"), SecretAccessKey: getenv("AWS_SECRET_ACCESS_KEY"),
		SessionToken: getenv("AWS_SESSION_TOKEN")}
	if !key.HasKeys() {
		return nil, misuse("Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.")
	}
	options := s3.Options{
		// R2 takes us-east-1 for its own region, "auto".
		Region:      cmp.Or(given.Get("region"), getenv("AWS_REGION"), getenv("AWS_DEFAULT_REGION"), "us-east-1"),
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) { return key, nil }),
		HTTPClient:  client,
		Retryer:     retry.NewStandard(func(o *retry.StandardOptions) { o.MaxAttempts, o.MaxBackoff = attempts, time.Second }),
	}
	if endpoint := cmp.Or(given.Get("endpoint"), getenv("AWS_ENDPOINT_URL_S3"), getenv("AWS_ENDPOINT_URL")); endpoint != "" {
		options.BaseEndpoint, options.UsePathStyle = &endpoint, true
	}
	return s3Store{s3.New(options), &u.Host}, nil
}

func (s s3Store) list(ctx context.Context, prefix string, shallow bool) (objects []Object, folders []string, err error) {
	input := &s3.ListObjectsV2Input{Bucket: s.bucket, Prefix: &prefix}
	if shallow {
		input.Delimiter = new("/")
	}
	for pages := s3.NewListObjectsV2Paginator(s.client, input); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, nil, err
		}
		if value(page.IsTruncated) && value(page.NextContinuationToken) == "" {
			return nil, nil, errors.New("the listing was cut short, with no way to its next page")
		}
		for _, o := range page.Contents {
			objects = append(objects, Object{value(o.Key), value(o.Size), value(o.LastModified), value(o.ETag)})
		}
		for _, folder := range page.CommonPrefixes {
			folders = append(folders, value(folder.Prefix))
		}
	}
	return objects, folders, nil
}

func (s s3Store) read(ctx context.Context, key, tag string) (io.ReadCloser, error) {
	object, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: s.bucket, Key: &key, IfMatch: &tag})
	if err != nil {
		return nil, err
	}
	return object.Body, nil
}

func (s s3Store) put(ctx context.Context, key string, content io.Reader, modified string) error {
	_, err := transfermanager.New(s.client, func(o *transfermanager.Options) {
		o.PartSizeBytes, o.Concurrency = partBytes, partsAtOnce
		// Some services that speak S3 reject the newer checksums.
		o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
	}).UploadObject(ctx, &transfermanager.UploadObjectInput{Bucket: s.bucket, Key: &key, Body: content,
		Metadata: map[string]string{modifiedField: modified}})
	return err
}

func (s s3Store) get(ctx context.Context, key string) (io.ReadCloser, string, error) {
	object, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: s.bucket, Key: &key})
	if err != nil {
		return nil, "", err
	}
	return object.Body, object.Metadata[modifiedField], nil
}

func (s s3Store) delete(ctx context.Context, key string) error {
	_, err := s.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: s.bucket, Key: &key})
	return err
}

func (s3Store) status(err error) int {
	if reply, ok := errors.AsType[*awshttp.ResponseError](err); ok {
		return reply.HTTPStatusCode()
	}
	return 0
}
