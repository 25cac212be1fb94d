package web

func (s *Server) publicRoutes() []route {
	return []route{
		{"GET /{$}", anyone, s.front},
	}
}

func (s *Server) front(v *visit) error {
	return v.show(frontPage())
}
