import pytest


@pytest.fixture(scope="session")
def one_thread():
    """TensorFlow's threads can be set only before its first operation, and the stages set them."""
    from tollens.arguments.learning.training import use_threads

    use_threads(1)
