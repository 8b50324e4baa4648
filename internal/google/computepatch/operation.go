package computepatch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/pontoon-dev/pontoon/internal/google/rest"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

const pollInterval, operationTimeout = 2 * time.Second, 10 * time.Minute

type operation struct {
	Status, SelfLink string
	Error            struct{ Errors []struct{ Message string } }
}

func (op *operation) await(ctx context.Context, client rest.Client) error {
	address := Address(engine.Object{"selfLink": op.SelfLink})
	err := wait.PollUntilContextTimeout(ctx, pollInterval, operationTimeout, true, func(ctx context.Context) (bool, error) {
		if op.Status == "DONE" {
			return true, nil
		} else if address == "" {
			return false, errors.New("the reply is not an operation")
		}
		err := client.JSON(ctx, http.MethodGet, address, nil, op)
		return op.Status == "DONE", err
	})
	if err == nil && len(op.Error.Errors) > 0 {
		err = fmt.Errorf("the operation failed: %s", op.Error.Errors[0].Message)
	}
	return err
}
