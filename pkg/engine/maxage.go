package engine

import (
	"context"
	"time"
)

type maxAgeKey struct{}

// WithMaxAge lets Read answer from a read that another object made up to d ago.
func WithMaxAge(ctx context.Context, d time.Duration) context.Context {
	return context.WithValue(ctx, maxAgeKey{}, d)
}

// MaxAge returns how old a shared read may be. Zero asks for a new one.
func MaxAge(ctx context.Context) time.Duration {
	d, _ := ctx.Value(maxAgeKey{}).(time.Duration)
	return d
}
