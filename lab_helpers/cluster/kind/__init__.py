"""The backend with real kubelets."""
