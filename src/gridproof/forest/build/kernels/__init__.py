"""The compiled builders."""
