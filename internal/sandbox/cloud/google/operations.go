package google

import (
	"net/http"
	"strings"
)

// keptOperations is how many of the latest operations can be polled.
const keptOperations = 10_000

// operations holds the replies to polls. Every operation is done before its first reply.
type operations struct {
	byID  map[string][]byte
	order []string
}

func (o *operations) add(id string, body []byte) {
	if len(o.order) == keptOperations {
		delete(o.byID, o.order[0])
		o.order = o.order[1:]
	}
	o.byID[id], o.order = body, append(o.order, id)
}

// poll goes by the ID alone, since clients build an operation's URL in many ways.
func (o *operations) poll(method string, path []string) ([]byte, bool) {
	id := path[len(path)-1]
	if method == http.MethodPost && id == "wait" && len(path) > 1 {
		id = path[len(path)-2]
	} else if method != http.MethodGet && !strings.HasSuffix(id, ":wait") {
		return nil, false
	}
	body, ok := o.byID[strings.TrimSuffix(id, ":wait")]
	return body, ok
}

func (k *call) returnsOperation() bool {
	s := k.api.Schemas[k.route.Response]
	return s != nil && strings.HasSuffix(k.route.Response, "Operation") && (s.Fields["done"] != nil || s.Fields["status"] != nil)
}

// finishOperation wraps the result of a call, whose schema is named, in a finished operation.
func (s *scope) finishOperation(schemaName string, result object) []byte {
	id := "operation-" + uuid()
	schema := s.api.Schemas[s.route.Response]
	op := object{"name": id, "status": "DONE"}
	if schema.Fields["done"] != nil {
		const types = "type.googleapis.com/google."
		result["@type"] = types + "protobuf.Empty"
		if schemaName != "" {
			result["@type"] = types + "cloud." + s.api.Service + "." + s.api.Version + "." + schemaName
		}
		op = object{
			"name": s.operationParent() + "operations/" + id, "done": true, "response": result,
			"metadata": object{"@type": types + "cloud.common.OperationMetadata", "target": s.target.path(), "verb": s.methodName()},
		}
	}
	s.target.service.Operation.apply(s, op, false)
	if op["name"] == "" {
		delete(op, "name")
	}
	body := encode(printer{s.api, &rule{}, true}.printObject(schema, op))
	s.cloud.operations.add(id, body)
	return body
}

// operationParent is the location that the call was in, if it was in one.
func (s *scope) operationParent() string {
	if p := s.call.path; len(p) >= 4 && (p[2] == "locations" || p[2] == "regions") {
		return strings.Join(p[:4], "/") + "/"
	}
	return ""
}
