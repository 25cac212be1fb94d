package site

// A Route is one line of the route table.
type Route struct {
	pattern string // as for http.ServeMux, with a method
	access  access
	handle  Handler
}

// A Handler reads its request, calls one use case, and answers. An error that it returns becomes a page.
type Handler func(*Request) error

// An access says who gets as far as a route's handler, and with how large a
// body. Roles are for the use cases to check.
type access int

const (
	anyone access = iota
	signedIn
	uploading
	streaming
)

// Anyone is a route that needs no account.
func Anyone(pattern string, handle Handler) Route { return Route{pattern, anyone, handle} }

// SignedIn is a route that sends strangers to sign in, before their body is read.
func SignedIn(pattern string, handle Handler) Route { return Route{pattern, signedIn, handle} }

// Uploading is like [SignedIn], with room for a file or a pasted sheet.
func Uploading(pattern string, handle Handler) Route { return Route{pattern, uploading, handle} }

// Streaming is like [SignedIn], and the handler reads the body with [Request.StreamFile].
func Streaming(pattern string, handle Handler) Route { return Route{pattern, streaming, handle} }
