package google

import (
	"fmt"
	"net/http"

	"github.com/pontoon-dev/pontoon/internal/sandbox/cloud/backend"
)

// An apiError is a refusal that the real API would give too.
type apiError struct {
	code                    int
	status, reason, message string
}

func (e *apiError) Error() string { return e.message }

func failure(code int, format string, args ...any) *apiError {
	e := &apiError{code: code, message: fmt.Sprintf(format, args...)}
	e.status, e.reason = statusNames(code)
	return e
}

func invalid(format string, args ...any) *apiError {
	return failure(http.StatusBadRequest, format, args...)
}

func (e *apiError) as(status, reason string) *apiError {
	e.status, e.reason = status, reason
	return e
}

// stale reports a failed etag or fingerprint check.
func stale(legacy bool, field string) *apiError {
	const format = "The %s does not match the current one: there were concurrent changes."
	if legacy {
		return failure(http.StatusPreconditionFailed, format, field)
	}
	return failure(http.StatusConflict, format, field).as("ABORTED", "aborted")
}

func statusNames(code int) (status, reason string) {
	switch code {
	case http.StatusBadRequest:
		return "INVALID_ARGUMENT", "invalid"
	case http.StatusUnauthorized:
		return "UNAUTHENTICATED", "authError"
	case http.StatusForbidden:
		return "PERMISSION_DENIED", "forbidden"
	case http.StatusNotFound:
		return "NOT_FOUND", "notFound"
	case http.StatusConflict:
		return "ALREADY_EXISTS", "alreadyExists"
	case http.StatusPreconditionFailed:
		return "FAILED_PRECONDITION", "conditionNotMet"
	case http.StatusTooManyRequests:
		return "RESOURCE_EXHAUSTED", "rateLimitExceeded"
	case http.StatusNotImplemented:
		return "UNIMPLEMENTED", "notImplemented"
	case http.StatusServiceUnavailable:
		return "UNAVAILABLE", "backendError"
	case http.StatusGatewayTimeout:
		return "DEADLINE_EXCEEDED", "backendError"
	default:
		return "INTERNAL", "backendError"
	}
}

func (e *apiError) reply() backend.Reply {
	return backend.Reply{Status: e.code, Body: encode(object{"error": object{
		"code": e.code, "message": e.message, "status": e.status,
		"errors": []any{object{"domain": "global", "reason": e.reason, "message": e.message}},
	}})}
}
